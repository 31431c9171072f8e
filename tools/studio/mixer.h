// Plays WAV files, several at a time. With no audio device it still reads them, and is silent.
#ifndef STUDIO_MIXER_H
#define STUDIO_MIXER_H

#include <stdbool.h>

typedef struct studio_mixer studio_mixer;

// NULL when out of memory.
studio_mixer *studio_mixer_open(void);
void studio_mixer_close(studio_mixer *mixer);

// Reads the file on first use. False if it cannot, and SDL_GetError() says why.
bool studio_mixer_play(studio_mixer *mixer, const char *path, float volume);

#endif
