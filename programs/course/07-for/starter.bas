INPUT "Count down from"; START

