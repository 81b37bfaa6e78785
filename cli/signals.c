#include "signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

/* After a stop, a reader gets this many ticks to take the last results. */
enum { TICK_MICROSECONDS = 100000, PATIENT_TICKS = 20 };

/* The results, the solutions, and a receipt or a checkpoint. */
enum { MAX_TEMPORARIES = 5 };

static gadgetry_job *_Atomic cancelled_job;
static const char *_Atomic temporaries[MAX_TEMPORARIES];
static atomic_bool is_stopping, is_terminated, is_watching_reader;
static atomic_int stuck_ticks;

static void handle(int signal_number, void (*handler)(int), int flags)
{
    sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

static void remove_temporaries(void)
{
    for (int i = 0; i < MAX_TEMPORARIES; i++) {
        const char *path = temporaries[i];
        if (path)
            unlink(path);
    }
}

/* By the signal itself, as the shell expects. */
static void die(int signal_number)
{
    remove_temporaries();
    handle(signal_number, SIG_DFL, 0);
    raise(signal_number);
}

static void stop(int signal_number)
{
    gadgetry_job *job = cancelled_job;
    if (job)
        gadgetry_job_cancel(job); /* NOLINT(bugprone-signal-handler): it sets an atomic flag */
    is_stopping = true;
    if (signal_number == SIGTERM)
        is_terminated = true;
}

static void look_at_reader(int signal_number)
{
    (void)signal_number;
    int error = errno;
    struct pollfd output = {STDOUT_FILENO, POLLOUT};
    bool is_full = poll(&output, 1, 0) == 0;
    if (output.revents & POLLERR) {
        die(SIGPIPE);
    } else if (is_full && is_stopping && ++stuck_ticks > PATIENT_TICKS) {
        remove_temporaries();
        _exit(GADGETRY_UNKNOWN);
    }
    errno = error;
}

void signals_cancel(gadgetry_job *job)
{
    cancelled_job = job;
    if (!job)
        return;
    /* The handler stays: `timeout` signals both its child and the group, so one stop may come
     * twice. No SA_RESTART, so that a read from the terminal ends too. */
    handle(SIGINT, stop, 0);
    handle(SIGTERM, stop, 0);
    /* A file that passes `ulimit -f` is then a failed write like any other. */
    handle(SIGXFSZ, SIG_IGN, 0);
    handle(SIGPIPE, die, 0);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as by nohup */
        handle(SIGHUP, die, 0);
}

void signals_watch_reader(void)
{
    if (atomic_exchange(&is_watching_reader, true))
        return;
    handle(SIGINT, stop, SA_RESTART);
    handle(SIGTERM, stop, SA_RESTART);
    struct stat status;
    if (fstat(STDOUT_FILENO, &status) != 0 ||
        !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
        return;
    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    handle(SIGALRM, look_at_reader, SA_RESTART);
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

bool signals_stopped(void)
{
    return is_stopping;
}

bool signals_terminated(void)
{
    return is_terminated;
}

static void replace_temporary(const char *old, const char *path)
{
    for (int i = 0; i < MAX_TEMPORARIES; i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&temporaries[i], &expected, path))
            return;
    }
}

void signals_note_temporary(const char *path)
{
    replace_temporary(NULL, path);
}

void signals_forget_temporary(const char *path)
{
    replace_temporary(path, NULL);
}
