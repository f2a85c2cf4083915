#include "core/audio/ffmpeg_decoder.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
}

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrase.h"

namespace isogloss {
namespace {

template <auto Free>
struct AvDeleter {
  void operator()(auto* pointer) const { Free(&pointer); }
};
template <class T, auto Free>
using AvPointer = std::unique_ptr<T, AvDeleter<Free>>;

AvPointer<AVFormatContext, avformat_close_input> open_container(const Path& path) {
  av_log_set_level(AV_LOG_QUIET);
  AVDictionary* options = nullptr;
  // Playlists are left out, because they would make FFmpeg open other files and addresses.
  av_dict_set(&options, "format_whitelist",
              "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dss,eac3,flac,flv,loas,matroska,mov,mp3,mpeg,mpegts,mxf,"
              "nistsphere,ogg,rm,tta,w64,wav,wv",
              0);
  AVFormatContext* opened = nullptr;
  const int status = avformat_open_input(&opened, ("file:" + path.string()).c_str(), nullptr, &options);
  av_dict_free(&options);
  AvPointer<AVFormatContext, avformat_close_input> container(opened);
  if (status < 0 || avformat_find_stream_info(opened, nullptr) < 0) return nullptr;
  return container;
}

class FfmpegDecoder : public Decoder {
 public:
  explicit FfmpegDecoder(const Path& path) : container_(open_container(path)) {
    if (!container_) throw Error(phrase("it is damaged or cut short, or not audio in a known format"));
    const AVCodec* codec = nullptr;
    track_ = av_find_best_stream(container_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
    if (track_ < 0) throw Error(phrase("it has no sound track that can be decoded"));
    const AVStream& stream = *container_->streams[track_];
    codec_.reset(avcodec_alloc_context3(codec));
    avcodec_parameters_to_context(codec_.get(), stream.codecpar);
    codec_->pkt_timebase = stream.time_base;
    if (avcodec_open2(codec_.get(), codec, nullptr) < 0 || codec_->ch_layout.nb_channels < 1) {
      throw Error(phrase("its sound track is damaged"));
    }
    sample_rate_ = codec_->sample_rate;
    channels_ = codec_->ch_layout.nb_channels;
  }

  int sample_rate() const override { return sample_rate_; }
  int channels() const override { return channels_; }

  std::span<const float> next_block() override {
    while (decode_frame()) {
      if (convert_frame() && converted_->nb_samples > 0) {
        return {reinterpret_cast<const float*>(converted_->data[0]),
                static_cast<std::size_t>(converted_->nb_samples) * static_cast<std::size_t>(channels_)};
      }
    }
    return {};
  }

  bool was_cut_short() const override {
    if (last_packet_is_partial_) return true;
    if (container_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE || container_->duration <= 0)
      return false;
    constexpr double kSlackSeconds = 0.5;
    return seconds_reached_ < static_cast<double>(container_->duration) / AV_TIME_BASE - kSlackSeconds;
  }

 private:
  /// Of any track, since a video's sound may end before its pictures.
  void note_packet(const AVPacket& packet) {
    last_packet_is_partial_ = (packet.flags & AV_PKT_FLAG_CORRUPT) != 0;
    const std::int64_t start = packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts;
    if (start == AV_NOPTS_VALUE) return;
    const double end = static_cast<double>(start) + static_cast<double>(packet.duration);
    seconds_reached_ = std::max(seconds_reached_, end * av_q2d(container_->streams[packet.stream_index]->time_base));
  }

  /// Passes over damaged packets, so that a file gives what it has.
  bool decode_frame() {
    for (;;) {
      const int status = avcodec_receive_frame(codec_.get(), decoded_.get());
      if (status == 0) return true;
      if (drained_) return false;
      drained_ = av_read_frame(container_.get(), packet_.get()) < 0;
      if (!drained_) note_packet(*packet_);
      if (drained_ || packet_->stream_index == track_)
        avcodec_send_packet(codec_.get(), drained_ ? nullptr : packet_.get());
      av_packet_unref(packet_.get());
    }
  }

  /// To interleaved floats with the track's first rate and channels, which joined files can change on the way.
  bool convert_frame() {
    if (decoded_->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
      av_channel_layout_default(&decoded_->ch_layout, decoded_->ch_layout.nb_channels);
    }
    av_frame_unref(converted_.get());
    converted_->format = AV_SAMPLE_FMT_FLT;
    converted_->sample_rate = sample_rate_;
    av_channel_layout_default(&converted_->ch_layout, channels_);
    if (swr_convert_frame(converter_.get(), converted_.get(), decoded_.get()) == 0) return true;
    swr_close(converter_.get());
    return swr_convert_frame(converter_.get(), converted_.get(), decoded_.get()) == 0;
  }

  AvPointer<AVFormatContext, avformat_close_input> container_;
  AvPointer<AVCodecContext, avcodec_free_context> codec_;
  AvPointer<SwrContext, swr_free> converter_{swr_alloc()};
  AvPointer<AVPacket, av_packet_free> packet_{av_packet_alloc()};
  AvPointer<AVFrame, av_frame_free> decoded_{av_frame_alloc()};
  AvPointer<AVFrame, av_frame_free> converted_{av_frame_alloc()};
  int track_ = 0;
  int sample_rate_ = 0;
  int channels_ = 0;
  double seconds_reached_ = 0;
  bool last_packet_is_partial_ = false;
  bool drained_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_with_ffmpeg(const Path& path) { return std::make_unique<FfmpegDecoder>(path); }

bool ffmpeg_knows(const Path& path) {
  const auto container = open_container(path);
  return container && container->probe_score > AVPROBE_SCORE_RETRY &&
         av_find_best_stream(container.get(), AVMEDIA_TYPE_AUDIO, -1, -1, nullptr, 0) >= 0;
}

}  // namespace isogloss
