/* Random bytes under the name that Rust's standard library asks for, from Windows' older function. */
char SystemFunction036(void *bytes, unsigned count);

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
