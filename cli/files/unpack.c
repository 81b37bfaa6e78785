/* Compressed inputs, unpacked by the system's own gzip, xz or bzip2. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "watch.h"

/* The program reads from the channel and writes to it. No shell is involved, and it sees no name.
 */
static int start(const char *program, int channel, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int error = posix_spawnp(child, program, &actions, NULL,
                             (char *[]){(char *)program, "-dc", NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Feeds the bytes in while it takes the output, so that neither side waits for the other. Returns
 * whether the output came to its end. */
static bool exchange(int channel, const char *bytes, size_t size, gadgetry_sink *take, void *sink)
{
    for (char block[1 << 16];;) {
        struct pollfd ready = {channel, size ? POLLIN | POLLOUT : POLLIN};
        poll(&ready, 1, -1);
        ssize_t sent = size ? send(channel, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL) : 0;
        if (sent > 0 && (bytes += sent, size -= (size_t)sent) == 0)
            shutdown(channel, SHUT_WR);
        ssize_t got = recv(channel, block, sizeof block, MSG_DONTWAIT);
        if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR))
            return got == 0;
        if (take(block, got > 0 ? (size_t)got : 0, sink) != 0)
            return false;
    }
}

const char *unpack(const char *program, const void *bytes, size_t size, gadgetry_sink *take,
                   void *sink, void *user)
{
    (void)user;
    int channel[2], status = -1;
    pid_t child;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0)
        return strerror(errno);
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, there would be no status to wait for */
    int error = start(program, channel[1], &child);
    close(channel[1]);
    bool is_whole = !error && exchange(channel[0], bytes, size, take, sink);
    close(channel[0]);
    if (error)
        return error == ENOENT ? "that program is not on the PATH" : strerror(error);
    if (!is_whole)
        kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return is_whole && status == 0 ? NULL : "it is damaged or cut short";
}
