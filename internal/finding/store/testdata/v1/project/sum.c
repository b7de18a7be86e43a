#ifdef FAST
int checksum(int n) { return n++ * 31; }
#else
int checksum(int n) { return n; }
#endif
