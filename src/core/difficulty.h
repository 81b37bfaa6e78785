/* The levels that generators are asked for, and that analyses report. */
#ifndef CORE_DIFFICULTY_H
#define CORE_DIFFICULTY_H

enum difficulty { EASY, MEDIUM, HARD, DIFFICULTY_COUNT };

extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT];

#endif
