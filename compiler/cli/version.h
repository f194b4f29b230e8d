/* The one place that states the version. The makefiles and CMakeLists.txt read it from here. */
#ifndef CLI_VERSION_H
#define CLI_VERSION_H

#define ASTERISM_VERSION "0.1.0"

#endif
