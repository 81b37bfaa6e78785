/* The command's own messages. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

/* Prints one line on standard error, with a ? for each control character, since the line may quote
 * a file's name or an argument. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define complain(...) say("gadgetry: " __VA_ARGS__)

#endif
