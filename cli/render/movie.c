#include "movie.h"

#include "base/error.h"

#include <math.h>
#include <string.h>
#include <strings.h>

bool movie_is_named(const char *path) {
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && strcasecmp(ending, ".webp") == 0;
}

#if AMBLE_HAVE_WEBP_MUX

#include <webp/encode.h>
#include <webp/mux.h>

enum { CHANNELS = 3 };

static const float quality = 70; /* of 100 */

static bool check(const movie *film, bool done, amble_error *error) {
    if (!done) {
        amb_fail(error, AMBLE_ERROR_LIMIT, "libwebp could not make a moving picture of %d by %d pixels.",
                 film->width, film->height);
    }
    return done;
}

static int milliseconds(double seconds) {
    return (int)lround(seconds * 1000);
}

bool movie_open(movie *film, int width, int height, amble_error *error) {
    *film = (movie){.width = width, .height = height};
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) && width <= WEBP_MAX_DIMENSION && height <= WEBP_MAX_DIMENSION) {
        options.kmax = 1; /* whole frames: the camera moves, and differences would leave trails */
        film->encoder = WebPAnimEncoderNew(width, height, &options);
    }
    return check(film, film->encoder != NULL, error);
}

void movie_close(movie *film) {
    WebPAnimEncoderDelete(film->encoder);
    film->encoder = NULL;
}

bool movie_add(movie *film, const uint8_t *pixels, double seconds, amble_error *error) {
    WebPConfig config;
    WebPPicture frame;
    if (!WebPConfigPreset(&config, WEBP_PRESET_PICTURE, quality) || !WebPPictureInit(&frame)) {
        return check(film, false, error);
    }
    frame.width = film->width;
    frame.height = film->height;
    frame.use_argb = 1;
    int row = film->width * CHANNELS;
    bool added = WebPPictureImportRGB(&frame, pixels + (size_t)(film->height - 1) * (size_t)row, -row) &&
                 WebPAnimEncoderAdd(film->encoder, &frame, milliseconds(seconds), &config);
    WebPPictureFree(&frame);
    return check(film, added, error);
}

bool movie_write(movie *film, double seconds, FILE *stream, amble_error *error) {
    WebPData whole = {0};
    bool made = WebPAnimEncoderAdd(film->encoder, NULL, milliseconds(seconds), NULL) &&
                WebPAnimEncoderAssemble(film->encoder, &whole);
    if (made) {
        fwrite(whole.bytes, 1, whole.size, stream);
    }
    WebPDataClear(&whole);
    return check(film, made, error);
}

#else

static bool refuse(amble_error *error) {
    amb_fail(error, AMBLE_ERROR_FORMAT, "This build has no libwebp, which a moving picture needs.");
    return false;
}

bool movie_open(movie *film, int width, int height, amble_error *error) {
    *film = (movie){.width = width, .height = height};
    return refuse(error);
}

void movie_close(movie *film) {
    (void)film;
}

bool movie_add(movie *film, const uint8_t *pixels, double seconds, amble_error *error) {
    (void)film, (void)pixels, (void)seconds;
    return refuse(error);
}

bool movie_write(movie *film, double seconds, FILE *stream, amble_error *error) {
    (void)film, (void)seconds, (void)stream;
    return refuse(error);
}

#endif
