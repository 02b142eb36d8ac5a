/* The twin of words.bas, in fixed buffers. */
#include <stdio.h>
#include <string.h>

static const char *vocabulary[] = {"the", "robot", "walks", "to",   "a",       "wall",
                                   "and", "then",  "turns", "left", "towards", "home"};
static char text[8192];

int main(void) {
  int seed = 1, articles = 0, doubled = 0, longer = 0;
  for (int i = 0; i < 1000; i++) {
    seed = seed * 171 % 30269;
    strcat(strcat(text, vocabulary[seed % 12]), " ");
  }
  for (int round = 0; round < 8000; round++) {
    char word[32], previous[32] = "";
    int length = 0;
    for (int i = 0; text[i]; i++) {
      if (text[i] != ' ') {
        word[length++] = text[i];
        continue;
      }
      word[length] = 0;
      if (strcmp(word, "the") == 0) articles++;
      if (strcmp(word, previous) == 0) doubled++;
      if (length > 4) longer++;
      strcpy(previous, word);
      length = 0;
    }
  }
  printf("%d %d %d\n", articles, doubled, longer);
}
