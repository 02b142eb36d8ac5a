FUNCTION TWICE(N)
END SUB
RETURN N * 2
END FUNCTION

REM error 2:1 this END SUB has no SUB before it
REM prints ""
