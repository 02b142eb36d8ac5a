PRINT 1=1;1<>1;1><2;1!=2;1<2;2<=2;1>2;2>=3
PRINT "a"<"b";"a"="A";"ab">"a";""<"a"

REM prints "10111100\n"
REM prints "1011\n"
