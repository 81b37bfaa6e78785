/* `solve --competition`: a formula's answer as the SAT and QBF competitions want it. */
#ifndef API_COMMANDS_COMPETITION_H
#define API_COMMANDS_COMPETITION_H

#include "framework/puzzle_type.h"

/* A false QBF has the status "unsolvable" here, so that the command can tell the two answers apart.
 */
command_function competition_command;

#endif
