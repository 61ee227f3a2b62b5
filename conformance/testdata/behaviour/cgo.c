#include <pthread.h>
#include "_cgo_export.h"

static void *callOnce(void *f) {
	callBack((uintptr_t)f);
	return 0;
}

void callTwice(uintptr_t f) {
	pthread_t thread;
	callBack(f);
	pthread_create(&thread, 0, callOnce, (void *)f);
	pthread_join(thread, 0);
}
