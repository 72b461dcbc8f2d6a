-- The table from split() grows as it fills, so its array has room to spare.
for n=1,9 do
 local text,lengths="1",""
 for i=2,n do text..=",1" end
 for hole=1,n do
  local a,b=split(text),split(sub("abcdefghi",1,n),"")
  a[hole],b[hole]=nil
  lengths..=#a..#b.." "
 end
 local t=split(text)
 t.x=1 t[n+2]=1 t.y=1 t[n+1]=1 t[0]=1
 for k in pairs(t) do lengths..=k end
 t=split(text) t.x=1
 for k in pairs(t) do lengths..=k end
 printh(lengths.."|")
end
-- expect: 00 123x0y1x|
-- expect: 22 11 1234x0y12x|
-- expect: 33 11 22 1234x05y123x|
-- expect: 44 44 44 33 123456x0y1234x|
-- expect: 55 55 55 33 44 1234567x0y12345x|
-- expect: 66 66 66 33 66 55 12345678x0y123456x|
-- expect: 77 77 77 33 77 55 66 1234567890xy1234567x|
-- expect: 88 88 88 88 88 88 88 77 12345678910x0y12345678x|
-- expect: 99 99 99 99 99 99 99 77 88 1234567891011x0y123456789x|
