/* The command `convert`, which is the same for every type. */
#ifndef API_CONVERT_H
#define API_CONVERT_H

#include "core/puzzle_type.h"

/* `first` says that no puzzle comes before this one in the output. */
void convert_puzzle(const struct request *request, bool first);

#endif
