10 PR 1
20 WHILE (

REM prints ""
REM error 1:4 not a statement
REM error 2:11 expected
