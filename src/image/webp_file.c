#include "image/webp_file.h"

#include <webp/encode.h>
#include <webp/mux.h>

struct WebpReel {
    WebPAnimEncoder *encoder;
    WebPConfig config;
};

static void release(void *encoder) {
    WebPAnimEncoderDelete(encoder);
}

static bool fail(const WebpReel *reel, Error *error) {
    return FAIL(error, ERROR_OUT_OF_MEMORY, "libwebp failed: %s",
                WebPAnimEncoderGetError(reel->encoder));
}

WebpReel *webp_reel_open(int width, int height, float quality, Arena *arena, Error *error) {
    WebpReel *reel = ARENA_NEW(arena, WebpReel, 1, error);
    WebPAnimEncoderOptions options;
    if (!reel) {
        return NULL;
    }
    if (!WebPAnimEncoderOptionsInit(&options) || !WebPConfigInit(&reel->config)) {
        error_set(error, ERROR_DRIVER, "libwebp is not the version that Bestiary was built for");
        return NULL;
    }
    /* Without loss, `quality` is only effort, and more of it gains little. */
    reel->config.lossless = quality >= 100;
    reel->config.quality = reel->config.lossless ? 20 : quality;
    reel->config.method = reel->config.lossless ? 1 : 4;
    reel->config.use_sharp_yuv = 1;
    reel->config.exact = reel->config.lossless;
    reel->encoder = WebPAnimEncoderNew(width, height, &options);
    return arena_adopt(arena, reel->encoder, release, error) ? reel : NULL;
}

bool webp_reel_add(WebpReel *reel, const Image *frame, int start_ms, Error *error) {
    WebPPicture picture;
    if (!WebPPictureInit(&picture)) {
        return fail(reel, error);
    }
    picture.use_argb = 1;
    picture.width = frame->width;
    picture.height = frame->height;
    bool added =
        WebPPictureImportRGBA(&picture, &frame->pixels->r, frame->stride * (int)sizeof(Color)) &&
        WebPAnimEncoderAdd(reel->encoder, &picture, start_ms, &reel->config);
    WebPPictureFree(&picture);
    return added || fail(reel, error);
}

bool webp_reel_save(WebpReel *reel, int end_ms, const char *path, Error *error) {
    WebPData data;
    WebPDataInit(&data);
    bool saved = ((WebPAnimEncoderAdd(reel->encoder, NULL, end_ms, NULL) &&
                   WebPAnimEncoderAssemble(reel->encoder, &data)) ||
                  fail(reel, error)) &&
                 file_write(path, (Bytes){(const char *)data.bytes, data.size}, error);
    WebPDataClear(&data);
    return saved;
}
