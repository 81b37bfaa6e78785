/* The levels that generators are asked for, and that analyses report. */
#ifndef FRAMEWORK_DIFFICULTY_H
#define FRAMEWORK_DIFFICULTY_H

enum difficulty { EASY, MEDIUM, HARD, DIFFICULTY_COUNT };

extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT];

#endif
