/* The option --stats. */
#ifndef FRAMEWORK_STATS_H
#define FRAMEWORK_STATS_H

#include "framework/report.h"

/* What the report's task has spent so far: the member `stats`, or a line of comment. */
void report_stats(struct report *report);

#endif
