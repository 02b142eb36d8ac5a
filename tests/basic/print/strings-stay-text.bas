PRINT "say ""hi"" \n ${1} `x` '); throw 1 //"

REM prints "say \"hi\" \\n ${1} `x` '); throw 1 //\n"
