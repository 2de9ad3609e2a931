/* Preloaded, it lets no thread start, and leaves a file if one was wanted. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

int pthread_create(void); /* NOLINT(misc-use-internal-linkage) */

int
pthread_create(void)
{
	close(creat("thread-wanted", 0666));
	return EAGAIN;
}
