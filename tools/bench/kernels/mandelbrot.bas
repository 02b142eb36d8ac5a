REM @dialect qbasic
REM The Mandelbrot set, with every variable a SINGLE: the mean number of steps to escape, in tenths.
ROWS = 800
COLUMNS = 1000
FOR ROW = 1 TO ROWS
  CY = 2.4 * ROW / ROWS - 1.2
  STEPS = 0
  FOR COLUMN = 1 TO COLUMNS
    CX = 3 * COLUMN / COLUMNS - 2.1
    X = 0: Y = 0: N = 0
    DO WHILE N < 250 AND X * X + Y * Y <= 4
      T = X * X - Y * Y + CX
      Y = 2 * X * Y + CY
      X = T
      N = N + 1
    LOOP
    STEPS = STEPS + N
  NEXT COLUMN
  MEAN = MEAN + STEPS / COLUMNS / ROWS
NEXT ROW
PRINT INT(MEAN * 10 + .5)
