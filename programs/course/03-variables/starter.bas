INPUT "How old is your dog"; AGE
' Work out the two answers, and print them.

