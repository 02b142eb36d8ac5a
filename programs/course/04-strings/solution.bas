INPUT "What is your name"; WHO$
PRINT "Hello, "; WHO$; "!"
PRINT "Your name has "; LEN(WHO$); " letters."
INPUT "What is your favourite food"; FOOD$
PRINT "I love "; FOOD$; " too!"
