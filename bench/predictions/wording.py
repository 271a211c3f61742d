from bench.messages import local_language as local_language
