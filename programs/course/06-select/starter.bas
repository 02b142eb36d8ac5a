INPUT "Ask me anything"; QUESTION$
' Pick a number, and print its answer.

