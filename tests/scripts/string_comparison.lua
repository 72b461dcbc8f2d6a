-- Strings that are long, or full of zero bytes, compare as any others do.
long="x" for i=1,12 do long..=long end
twin=sub(long.."x",2)
other=sub(long.."y",2)
printh(long==twin) -- expect: true
printh(long==twin and twin==long) -- expect: true
printh(long==other) -- expect: false
printh(long~=other) -- expect: true
printh(long<other) -- expect: true
printh(other<=twin) -- expect: false
printh(count({long,other,twin},twin)) -- expect: 2
printh(({[long]=7})[twin]) -- expect: 7
zeros="\0" for i=1,6 do zeros..=zeros end
printh(zeros.."a"<zeros.."b") -- expect: true
printh(zeros<zeros.."\0") -- expect: true
one,two=1,2
printh(one<two and one~=two and long~=one) -- expect: true
