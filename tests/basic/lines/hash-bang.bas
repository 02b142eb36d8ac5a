#!/usr/bin/env tinybasic
PRINT 1/0

REM prints ""
REM error 2:8 division by zero
