INPUT N$,A,R$: PRINT N$;"|";A;"|";R$

REM without prompts
REM answer " Ann , 7 , x, y "
REM prints "Ann|7|x, y\n"
