INPUT "Ask me anything"; QUESTION$
LUCK = RND(3) + 1
SELECT CASE LUCK
  CASE 1
    PRINT "Yes!"
  CASE 2
    PRINT "Never."
  CASE 3
    PRINT "Maybe..."
END SELECT
