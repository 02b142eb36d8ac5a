/* The twin of gauss.bas, with no subscript checks. */
#include <math.h>
#include <stdio.h>

static double a[31][32], x[31];

int main(void) {
  int n = 30;
  double sum = 0;
  for (int round = 1; round <= 20000; round++) {
    for (int i = 1; i <= n; i++) {
      for (int j = 1; j <= n + 1; j++) a[i][j] = 1.0 / (i + j + round);
      a[i][n + 1 - i] = 2, a[i][n + 1] = i;
    }
    for (int k = 1; k < n; k++) {
      int pivot = k;
      for (int i = k + 1; i <= n; i++)
        if (fabs(a[i][k]) > fabs(a[pivot][k])) pivot = i;
      for (int j = k; j <= n + 1; j++) {
        double t = a[k][j];
        a[k][j] = a[pivot][j];
        a[pivot][j] = t;
      }
      for (int i = k + 1; i <= n; i++) {
        double f = a[i][k] / a[k][k];
        for (int j = k; j <= n + 1; j++) a[i][j] -= f * a[k][j];
      }
    }
    for (int i = n; i >= 1; i--) {
      double t = a[i][n + 1];
      for (int j = i + 1; j <= n; j++) t -= a[i][j] * x[j];
      sum += x[i] = t / a[i][i];
    }
  }
  printf(" %d \n", (int)(sum * 100 + 0.5));
}
