#include <algorithm>

#include "platforms/links.h"

namespace tcart::platforms {
namespace {

// Top-level domains, past and present: those of up to five letters, and the longer ones that are
// words or might name a field. Sorted, with a space on both sides of each.
constexpr std::string_view kDomains =
    " "
    "aaa aarp abb abc able ac academy accountant accountants aco active actor ad adac ads adult "
    "ae aeg aero aetna af afl africa ag agakhan agency ai aig aigo akdn al ally am amazon amex "
    "amfam amica amsterdam an analytics android anz ao aol apartments app apple aq aquarelle ar "
    "arab archi army arpa art arte as asda asia associates at attorney au auction audi audio "
    "author auto autos aw aws ax axa az azure ba baby baidu band bank bar barcelona bargains "
    "baseball basketball bayern bb bbc bbt bbva bcg bcn bd be beats beauty beer bentley berlin "
    "best bet bf bg bh bi bible bid bike bing bingo bio biz bj bl black blog bloomberg blue bm "
    "bms bmw bn bnl bo boats bofa bom bond boo book booking boots bosch bostik boston bot "
    "boutique box bq br broadway broker brussels bs bt build builders business buy buzz bv bw by "
    "bz bzh ca cab cafe cal call cam camera camp canon capetown capital car caravan cards care "
    "career careers cars casa case cash casino cat catering catholic cba cbn cbre cbs cc cd ceb "
    "center ceo cern cf cfa cfd cg ch channel chase chat cheap chloe christmas chrome church ci "
    "circle cisco citadel citi citic city ck cl claims cleaning click clinic clothing cloud club "
    "cm cn co coach codes coffee college cologne com comcast community company compare computer "
    "comsec condos construction consulting contact contractors cooking cool coop corsica country "
    "coupon coupons courses cpa cr credit creditcard creditunion cricket crown crs cruise cruises "
    "csc cu cv cw cx cy cymru cyou cz dabur dad dance data date dating datsun day dclk dds de "
    "deal dealer deals degree delivery dell delta democrat dental dentist desi design dev dhl "
    "diamonds diet digital direct directory discount discover dish diy dj dk dm dnp do docs "
    "doctor dodge dog doha domains dot download drive dtv dubai duck dunlop duns durban dvag dvr "
    "dz earth eat ec eco edeka edu education ee eg eh email emerck energy engineer engineering "
    "enterprises epost epson equipment er erni es esq estate et eu eus events exchange expert "
    "exposed express fage fail faith family fan fans farm fashion fast fedex feedback fi fiat "
    "fido film final finance financial fire fish fishing fit fitness fj fk flickr flights flir "
    "florist flowers fly fm fo foo food football ford forex forsale forum foundation fox fr free "
    "frl frogans frontier ftr fun fund furniture futbol fyi ga gal gallery gallo game games gap "
    "garden gay gb gbiz gd gdn ge gea gent genting gf gg ggee gh gi gift gifts gives giving gl "
    "glade glass gle global globo gm gmail gmbh gmo gmx gn gold goldpoint golf goo goog google "
    "gop got gov gp gq gr graphics gratis green gripe grocery group gs gt gu gucci guge guide "
    "guitars guru gw gy hair hamburg hangout haus hbo hdfc health healthcare help helsinki here "
    "hermes hgtv hiphop hiv hk hkt hm hn hockey holdings holiday homegoods homes honda horse "
    "hospital host hosting hot hoteles hotels house how hr hsbc ht htc hu hyatt ibm icbc ice icu "
    "id ie ieee ifm iinet ikano il im imdb immo immobilien in inc industries info ing ink "
    "institute insurance insure int intel international intuit investments io iq ir irish is ist "
    "istanbul it itau itv iveco iwc jaguar java jcb jcp je jeep jetzt jewelry jio jlc jll jm jmp "
    "jnj jo jobs joburg jot joy jp jprs juegos juniper kaufen kddi ke kfh kg kh ki kia kids kim "
    "kinder kindle kitchen kiwi km kn koeln kosher kp kpmg kpn kr krd kred kw ky kyoto kz la "
    "lamer land lat latino law lawyer lb lc lds lease legal lego lexus lgbt li lidl life "
    "lifestyle lighting like lilly limited limo lincoln linde link lipsy live living lixil lk llc "
    "llp loan loans locker locus loft lol london lotte lotto love lpl lr ls lt ltd ltda lu lupin "
    "luxe luxury lv ly ma macys madrid maif maison makeup man management mango map market "
    "marketing markets mba mc mcd md me med media meet melbourne meme memorial men menu meo mf mg "
    "mh miami microsoft mil mini mint mit mk ml mlb mls mm mma mn mo mobi mobile moda moe moi mom "
    "monash money monster mopar mormon mortgage moscow moto motorcycles mov movie mp mq mr ms msd "
    "mt mtn mtpc mtr mu museum music mutual mv mw mx my mz na nab nadex nagoya name natura navy "
    "nba nc ne nec net netbank network neustar new news next nexus nf nfl ng ngo nhk ni nico nike "
    "nikon ninja nl no nokia now nowtv np nr nra nrw ntt nu nyc nz obi observer off office "
    "okinawa ollo om omega one ong onion onl online ooo open oracle orange org organic origins "
    "osaka otsuka ott ovh pa page paris pars partners parts party pay pccw pe pet pf pg ph "
    "pharmacy phd philips phone photo photography photos physio pics pictures pid pin ping pink "
    "pioneer pizza pk pl place play playstation plumbing plus pm pn pnc pohl poker politie porn "
    "post pr praxi press prime pro prod productions prof progressive promo properties property "
    "protection pru ps pt pub pw pwc py qa qpon quebec quest qvc racing radio raid re read "
    "realestate realtor realty recipes red rehab reise reisen reit reliance ren rent rentals "
    "repair report republican rest restaurant review reviews rich ricoh ril rio rip rmit ro "
    "rocher rocks rodeo rogers room rs rsvp ru rugby ruhr run rw rwe ryukyu sa safe safety sakura "
    "sale salon samsung sap sapo sarl sas save saxo sb sbi sbs sc sca scb school schule science "
    "scor scot sd se search seat secure security seek select sener services ses seven sew sex "
    "sexy sfr sg sh sharp shaw shell shia shiksha shoes shop shopping shouji show showtime si "
    "silk sina singles site sj sk ski skin sky skype sl sling sm smart smile sn sncf so soccer "
    "social software sohu solar solutions song sony soy spa space sport spot sr srl srt ss st "
    "stada staples star starhub statebank stc stockholm storage store stream studio study style "
    "su sucks supplies supply support surf surgery suzuki sv swatch swiss sx sy sydney systems sz "
    "tab taipei talk target tatar tattoo tax taxi tc tci td tdk team tech technology tel tennis "
    "teva tf tg th thd theater theatre tiaa tickets tienda tiffany tips tires tirol tj tjx tk tl "
    "tm tmall tn to today tokyo tools top toray total tours town toys tp tr trade trading "
    "training travel travelers trust trv tt tube tui tunes tushu tv tvs tw tz ua ubank ubs ug uk "
    "um university uno uol ups us uy uz va vacations vana vc ve vegas ventures vet vg vi viajes "
    "video vig viking villas vin vip virgin visa vision vista viva vivo vn vodka volvo vote "
    "voting voto voyage vu wales walter wang wanggou watch watches weather webcam weber website "
    "wed wedding weibo weir wf whoswho wien wiki win windows wine winners wme work works world "
    "wow ws wtc wtf xbox xerox xin xxx xyz yachts yahoo yandex ye yoga you youtube yt yun za zara "
    "zero zip zippo zm zone zuerich zw ";

}  // namespace

bool is_top_level_domain(std::string_view name) {
  if (name.size() < 2) return false;
  // A binary search over the characters: each stands for the name that it is in or follows.
  const auto name_at = [](const char& c) {
    const size_t index = std::max<size_t>(static_cast<size_t>(&c - kDomains.data()), 1);
    const size_t begin = kDomains.rfind(' ', index - 1) + 1;
    return kDomains.substr(begin, kDomains.find(' ', begin) - begin);
  };
  const auto found = std::partition_point(kDomains.begin(), kDomains.end(),
                                          [&](const char& c) { return name_at(c) < name; });
  return found != kDomains.end() && name_at(*found) == name;
}

}  // namespace tcart::platforms
