#include "studio/mixer.h"

#include <SDL.h>

enum {
    RATE = 48000,
    CHANNELS = 2,
    BUFFER_FRAMES = 512,
    VOICES = 16,
};

typedef struct sound {
    struct sound *next;
    char *path;
    float *samples; // in the mixer's format
    size_t count;
} sound;

typedef struct voice {
    const float *samples;
    size_t left;
    float volume;
} voice;

struct studio_mixer {
    SDL_AudioDeviceID device; // 0 if there is none
    sound *sounds;
    voice voices[VOICES]; // shared with the audio thread, under the device's lock
};

static void SDLCALL mix(void *user, Uint8 *stream, int size) {
    studio_mixer *mixer = user;
    float *out = (float *)(void *)stream;
    size_t count = (size_t)size / sizeof *out;
    SDL_memset(stream, 0, (size_t)size);
    for (voice *playing = mixer->voices; playing < mixer->voices + VOICES; playing++) {
        for (size_t i = 0; i < count && playing->left > 0; i++, playing->left--) {
            out[i] += *playing->samples++ * playing->volume;
        }
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = SDL_clamp(out[i], -1.0F, 1.0F);
    }
}

typedef void alsa_handler(const char *file, int line, const char *function, int error,
                          const char *format, ...);

static void say_nothing(const char *file, int line, const char *function, int error,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

// With no sound card, ALSA prints eight lines about it. NULL gives it back its own handler.
static void set_alsa_handler(void *alsa, alsa_handler *handler) {
    union {
        void *address;
        int (*call)(alsa_handler *);
    } setter = {alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL};
    if (setter.address) {
        setter.call(handler);
    }
}

static SDL_AudioDeviceID open_device(studio_mixer *mixer) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return 0;
    }
    SDL_AudioSpec format = {
        .freq = RATE,
        .format = AUDIO_F32SYS,
        .channels = CHANNELS,
        .samples = BUFFER_FRAMES,
        .callback = mix,
        .userdata = mixer,
    };
    return SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
}

studio_mixer *studio_mixer_open(void) {
    studio_mixer *mixer = SDL_calloc(1, sizeof *mixer);
    if (!mixer) {
        return NULL;
    }
    void *alsa = SDL_LoadObject("libasound.so.2");
    set_alsa_handler(alsa, say_nothing);
    mixer->device = open_device(mixer);
    set_alsa_handler(alsa, NULL);
    SDL_UnloadObject(alsa);
    SDL_PauseAudioDevice(mixer->device, 0);
    return mixer;
}

static void free_sound(sound *doomed) {
    SDL_free(doomed->path);
    SDL_free(doomed->samples);
    SDL_free(doomed);
}

void studio_mixer_close(studio_mixer *mixer) {
    if (!mixer) {
        return;
    }
    SDL_CloseAudioDevice(mixer->device);
    while (mixer->sounds) {
        sound *first = mixer->sounds;
        mixer->sounds = first->next;
        free_sound(first);
    }
    SDL_free(mixer);
}

static bool convert(const SDL_AudioSpec *format, const Uint8 *bytes, int size, sound *into) {
    SDL_AudioStream *stream = SDL_NewAudioStream(format->format, format->channels, format->freq,
                                                 AUDIO_F32SYS, CHANNELS, RATE);
    if (stream && SDL_AudioStreamPut(stream, bytes, size) == 0 &&
        SDL_AudioStreamFlush(stream) == 0) {
        int available = SDL_AudioStreamAvailable(stream);
        into->samples = SDL_malloc((size_t)available + 1);
        int got = into->samples ? SDL_AudioStreamGet(stream, into->samples, available) : 0;
        into->count = (size_t)SDL_max(got, 0) / sizeof *into->samples;
    }
    SDL_FreeAudioStream(stream);
    return into->samples != NULL;
}

static bool read_wav(const char *path, sound *into) {
    SDL_AudioSpec format;
    Uint8 *bytes = NULL;
    Uint32 size = 0;
    if (!SDL_LoadWAV(path, &format, &bytes, &size)) {
        return false;
    }
    bool converted = convert(&format, bytes, (int)SDL_min(size, SDL_MAX_SINT32), into);
    SDL_FreeWAV(bytes);
    return converted;
}

static const sound *find_sound(studio_mixer *mixer, const char *path) {
    for (const sound *known = mixer->sounds; known; known = known->next) {
        if (SDL_strcmp(known->path, path) == 0) {
            return known;
        }
    }
    sound *added = SDL_calloc(1, sizeof *added);
    if (!added) {
        SDL_OutOfMemory();
        return NULL;
    }
    added->path = SDL_strdup(path);
    if (!added->path || !read_wav(path, added)) {
        free_sound(added);
        return NULL;
    }
    added->next = mixer->sounds;
    mixer->sounds = added;
    return added;
}

// A free voice, or else the one that is nearest its end.
static voice *spare_voice(studio_mixer *mixer) {
    voice *spare = mixer->voices;
    for (voice *other = spare + 1; other < mixer->voices + VOICES; other++) {
        spare = other->left < spare->left ? other : spare;
    }
    return spare;
}

bool studio_mixer_play(studio_mixer *mixer, const char *path, float volume) {
    const sound *found = find_sound(mixer, path);
    if (found && mixer->device) {
        SDL_LockAudioDevice(mixer->device);
        *spare_voice(mixer) = (voice){found->samples, found->count, volume};
        SDL_UnlockAudioDevice(mixer->device);
    }
    return found != NULL;
}
