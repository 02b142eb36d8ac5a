INPUT "How old is your dog"; AGE
YEARS = AGE * 7
DAYS = AGE * 365
PRINT "That is "; YEARS; " dog years."
PRINT "It has lived "; DAYS; " days."
