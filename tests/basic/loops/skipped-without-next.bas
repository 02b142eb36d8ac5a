FOR I=2 TO 1

REM prints ""
REM error 1:1 no NEXT
