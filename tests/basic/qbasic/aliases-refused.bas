DECLARE SUB Bump (n)
DIM SHARED total, v(2)
Bump total
Outer total
PRINT Before(total)
Clobber v(1)
Both a, a
Whole v(), v(1)
SUB Bump (n): n = n + 1: PRINT total: END SUB
SUB Outer (n): AddOne total: PRINT n: END SUB
SUB AddOne (n): n = n + 1: END SUB
FUNCTION Before (n): Wipe: Before = n: END FUNCTION
SUB Wipe: total = 0: END SUB
SUB Clobber (n): v(1) = 5: n = n + 1: END SUB
SUB Both (x, y): x = 1: PRINT y: END SUB
SUB Whole (w(), y): w(1) = 1: PRINT y: END SUB
SUB Again (n): STATIC s: s = s + 1: IF n < 2 THEN Again s
END SUB
REM prints ""
REM error 3:6 SUB BUMP would use TOTAL both as N and as TOTAL
REM error 4:7 SUB OUTER would use TOTAL
REM error 5:14 FUNCTION BEFORE would use TOTAL
REM error 6:9 SUB CLOBBER would use V() both as N and as V()
REM error 7:6 SUB BOTH would use A both as X and as Y
REM error 8:12 SUB WHOLE would use V() both as Y and as W
REM error 17:57 SUB AGAIN would use S
