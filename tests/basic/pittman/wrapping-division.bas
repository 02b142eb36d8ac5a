10 A=-32768
20 B=-1
30 PRINT A/B;" ";A-A/B*B;" ";A*A

REM @dialect pittman
REM prints "-32768 0 0\n"
