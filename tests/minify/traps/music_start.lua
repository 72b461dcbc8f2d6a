-- ticks 60
::_::
if(t()<.05)music(0)
cls()
for i=0,9do circfill(64+sin(t()+i/9)*20,i*9,3,8)end
?"hi"
flip()
goto _
