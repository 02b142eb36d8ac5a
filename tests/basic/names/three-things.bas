A=1: A$="s": A(1)=2: PRINT A;A$;A(1);B;"[";B$;"]"

REM prints "1s20[]\n"
