DIM A(-1)

REM prints ""
REM error 1:5 negative
