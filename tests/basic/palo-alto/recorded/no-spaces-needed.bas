10A=3,B=3,S=1,T=5;IFA=BB=9
20IFBP.#1,B
30FORI=STOTSTEPA;PRINTI,;NEXTI;P.
40IFA@(A)=4;IF@(3)=4G.60
50P."NO"
60IFB/10P."NO"
70IFS=1S.
80P."NO"

REM @dialect palo-alto
REM prints "9\n"
REM prints "     1     4\n"
