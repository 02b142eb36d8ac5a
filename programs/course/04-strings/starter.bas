INPUT "What is your name"; WHO$

