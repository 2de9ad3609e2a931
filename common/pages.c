#include <sys/mman.h>

#include "alloc.h"
#include "pages.h"

void *
pages_resize(void *old, size_t old_size, size_t size)
{
	void *pages = old != NULL ?
	    mremap(old, old_size, size, MREMAP_MAYMOVE) :
	    mmap(NULL, size, PROT_READ | PROT_WRITE,
		MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (pages == MAP_FAILED)
		out_of_memory();
	madvise(pages, size, MADV_HUGEPAGE);
	return pages;
}

void
pages_free(void *pages, size_t size)
{
	if (pages != NULL)
		munmap(pages, size);
}
