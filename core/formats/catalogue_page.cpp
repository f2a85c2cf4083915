#include "core/formats/catalogue_page.h"

#include <gumbo.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <memory_resource>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace isogloss {
namespace {

/// Elements are numbered in the order of the page, so that one's descendants are those up to its `end`.
struct PageElement {
  const GumboElement* source = nullptr;
  std::size_t parent = 0;
  std::size_t end = 0;
  std::size_t text_start = 0;
  std::size_t text_end = 0;

  GumboTag tag() const { return source->tag; }
  std::string_view attribute(const char* name) const {
    const GumboAttribute* found = gumbo_get_attribute(&source->attributes, name);
    return found == nullptr ? "" : found->value;
  }
  bool is_caption() const {
    return tag() == GUMBO_TAG_FIGCAPTION || attribute("class").find("caption") != std::string_view::npos;
  }
};

struct PageAudio {
  std::size_t element = 0;
  std::string_view link;
};

class PageReader {
 public:
  explicit PageReader(std::string_view html) {
    // The arena frees the tree at once. Gumbo's own way recurses, as deep as the page nests.
    GumboOptions options = kGumboDefaultOptions;
    options.userdata = this;
    options.allocator = [](void* self, std::size_t size) { return static_cast<PageReader*>(self)->allocate(size); };
    options.deallocator = [](void*, void*) {};
    options.max_errors = 0;
    flatten(*gumbo_parse_with_options(&options, html.data(), html.size())->root);
    find_audio_links();
  }

  CataloguePage answer(const PageQuery& query) const {
    const auto base = std::ranges::find(elements_, GUMBO_TAG_BASE, &PageElement::tag);
    const PageAudio* audio = query.caption.empty() ? audio_from(0) : audio_captioned(fold_case(query.caption));
    return {.audio_link = audio == nullptr ? "" : tidy_text(audio->link),
            .audio_count = audio_.size(),
            .base = base == elements_.end() ? "" : tidy_text(base->attribute("href")),
            .description = tidy_text(description_of(query.id))};
  }

 private:
  void* allocate(std::size_t size) {
    // Mending misnested tags can multiply them.
    constexpr std::size_t kMostBytes = 300'000'000;
    allocated_ += size;
    if (allocated_ > kMostBytes) throw Error(phrase("the page is too tangled to read."));
    return arena_.allocate(std::max<std::size_t>(size, 1));
  }

  void add_text(std::string_view text) {
    for (const char letter : text) {
      const bool is_space = std::isspace(static_cast<unsigned char>(letter)) != 0;
      if (!is_space || !text_.ends_with(' ')) text_ += is_space ? ' ' : letter;
    }
  }

  void part_words_at(GumboTag tag) {
    constexpr std::array kWithinWords{GUMBO_TAG_A,  GUMBO_TAG_B,      GUMBO_TAG_I,
                                      GUMBO_TAG_EM, GUMBO_TAG_STRONG, GUMBO_TAG_SPAN};
    if (std::ranges::count(kWithinWords, tag) == 0) add_text(" ");
  }

  void flatten(const GumboNode& root) {
    struct Open {
      std::size_t element = 0;
      unsigned next_child = 0;
    };
    elements_.push_back({&root.v.element});
    for (std::vector<Open> open(1); !open.empty();) {
      const std::size_t index = open.back().element;
      PageElement& element = elements_[index];
      const GumboTag tag = element.tag();
      const bool is_unseen = tag == GUMBO_TAG_SCRIPT || tag == GUMBO_TAG_STYLE || tag == GUMBO_TAG_TITLE;
      if (is_unseen || open.back().next_child == element.source->children.length) {
        element.end = elements_.size();
        element.text_end = text_.size();
        part_words_at(tag);
        open.pop_back();
        continue;
      }
      const auto& child = *static_cast<const GumboNode*>(element.source->children.data[open.back().next_child++]);
      if (child.type == GUMBO_NODE_TEXT || child.type == GUMBO_NODE_WHITESPACE) add_text(child.v.text.text);
      if (child.type != GUMBO_NODE_ELEMENT) continue;
      part_words_at(child.v.element.tag);
      open.push_back({elements_.size()});
      elements_.push_back({.source = &child.v.element, .parent = index, .text_start = text_.size()});
    }
  }

  std::string_view text_of(const PageElement& element) const {
    const auto text = std::string_view(text_).substr(element.text_start, element.text_end - element.text_start);
    return text.substr(text.starts_with(' ') ? 1 : 0);
  }

  /// One for each player. Plain links count only on a page without players, where they cannot repeat one.
  void find_audio_links() {
    std::vector<PageAudio> links;
    for (std::size_t index = 0; index < elements_.size(); ++index) {
      const PageElement& element = elements_[index];
      const std::string_view link = element.attribute("href");
      if (element.tag() == GUMBO_TAG_A && !audio_extension_for(link, element.attribute("type")).empty())
        links.push_back({index, link});
      const std::size_t player = element.tag() == GUMBO_TAG_SOURCE ? element.parent : index;
      const GumboTag kind = elements_[player].tag();
      const std::string_view source = element.attribute("src");
      const bool is_playable =
          kind == GUMBO_TAG_AUDIO || !audio_extension_for(source, element.attribute("type")).empty();
      if (is_playable && !source.empty() && (audio_.empty() || audio_.back().element < player))
        audio_.push_back({player, source});
    }
    if (audio_.empty()) audio_ = std::move(links);
  }

  /// The first at or after that element, or null.
  const PageAudio* audio_from(std::size_t element) const {
    const auto found = std::ranges::lower_bound(audio_, element, {}, &PageAudio::element);
    return found == audio_.end() ? nullptr : &*found;
  }

  /// The one that says least besides `caption`. Where the page marks its captions, no other text counts.
  std::optional<std::size_t> find_caption(const std::string& caption) const {
    constexpr std::size_t kLongestCaption = 300;
    const bool marks_captions = std::ranges::any_of(elements_, &PageElement::is_caption);
    std::optional<std::size_t> best;
    std::size_t shortest = kLongestCaption;
    for (std::size_t index = 0; index < elements_.size(); ++index) {
      const PageElement& element = elements_[index];
      if (text_of(element).size() > kLongestCaption || (marks_captions && !element.is_caption())) continue;
      const std::string text = fold_case(text_of(element));
      const bool is_better = text.size() < shortest || (text.size() == shortest && best == element.parent);
      if (!is_better || !has_words(text, caption)) continue;
      best = index;
      shortest = text.size();
    }
    return best;
  }

  /// "side 1" is not in "side 10".
  static bool has_words(std::string_view text, std::string_view words) {
    const std::size_t start = text.find(words);
    return start != std::string_view::npos && !is_in_word(text, start - 1) && !is_in_word(text, start + words.size());
  }
  static bool is_in_word(std::string_view text, std::size_t place) {
    return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
  }

  bool audio_within(std::size_t element) const {
    const PageAudio* audio = audio_from(element);
    return audio != nullptr && audio->element < elements_[element].end;
  }

  /// The nearest element, from this one outwards, that holds audio.
  std::size_t box_around(std::size_t element) const {
    while (element != 0 && !audio_within(element)) element = elements_[element].parent;
    return element;
  }

  const PageAudio* audio_captioned(const std::string& words) const {
    const std::optional<std::size_t> caption = find_caption(words);
    if (!caption || audio_.empty()) return nullptr;
    const std::size_t box = box_around(*caption);
    const PageAudio* first = audio_from(box);
    const bool is_alone = first == &audio_.back() || first[1].element >= elements_[box].end;
    if (box == *caption || (is_alone && !elements_[*caption].is_caption())) return first;

    // Captions and players take turns in one box. One whose audio is missing must not get its neighbour's.
    const std::vector<std::size_t> captions = captions_sharing(box, elements_[*caption]);
    const auto place = std::ranges::find(captions, *caption);
    const bool come_first = captions.front() < first->element;
    const std::size_t previous = place == captions.begin() ? box : place[-1];
    const std::size_t next = place + 1 == captions.end() ? elements_[box].end : place[1];
    const PageAudio* audio = audio_from(come_first ? *caption : previous);
    const bool is_beside = audio != nullptr && audio->element < (come_first ? next : *caption);
    return is_beside && !has_own_caption(*audio, box) ? audio : nullptr;
  }

  std::vector<std::size_t> captions_sharing(std::size_t box, const PageElement& model) const {
    std::vector<std::size_t> captions;
    for (std::size_t index = box; index < elements_[box].end; ++index) {
      const PageElement& element = elements_[index];
      if (element.tag() == model.tag() && element.attribute("class") == model.attribute("class"))
        captions.push_back(index);
    }
    return captions;
  }

  /// Whether a marked caption is nearer to it than those that only share `box` with it.
  bool has_own_caption(const PageAudio& audio, std::size_t box) const {
    std::size_t branch = audio.element;
    while (branch > box && elements_[branch].parent > box) branch = elements_[branch].parent;
    return branch > box && std::any_of(&elements_[branch], elements_.data() + elements_[branch].end,
                                       std::mem_fn(&PageElement::is_caption));
  }

  std::string_view description_of(const std::string& id) const {
    const std::string wanted = fold_case(id);
    std::string_view longest;
    std::string_view declared;
    for (const PageElement& element : elements_) {
      const bool is_declared =
          element.attribute("name") == "description" || element.attribute("property") == "og:description";
      if (element.tag() == GUMBO_TAG_META && is_declared) declared = element.attribute("content");
      const std::string_view text = text_of(element);
      if (element.tag() != GUMBO_TAG_LI || id.empty() || text.size() <= std::max(longest.size(), id.size() + 1))
        continue;
      if (fold_case(text.substr(0, id.size())) == wanted && !is_in_word(text, id.size())) longest = text;
    }
    return longest.empty() ? declared : longest;
  }

  std::pmr::monotonic_buffer_resource arena_;
  std::size_t allocated_ = 0;
  std::vector<PageElement> elements_;
  /// All that the page says, with single spaces.
  std::string text_;
  /// In the order of the page.
  std::vector<PageAudio> audio_;
};

}  // namespace

CataloguePage read_catalogue_page(std::string_view html, const PageQuery& query) {
  // Parsing slows with the square of the depth to which tags nest.
  constexpr std::ptrdiff_t kMostTags = 50'000;
  if (html.size() > kLargestPageBytes || std::ranges::count(html, '<') > kMostTags)
    throw Error(phrase("the page has over 10 MB or 50,000 tags."));
  return PageReader(html.empty() ? " " : html).answer(query);
}

std::string_view file_in_address(std::string_view address) {
  const std::string_view path = address.substr(0, address.find_first_of("?#"));
  return path.substr(path.rfind('/') + 1);
}

std::string audio_extension_for(std::string_view address, std::string_view media_type) {
  using Kind = std::pair<std::string_view, std::string_view>;
  static constexpr std::array kKinds{
      Kind{".mp3", "mpeg"},  Kind{".mp3", "mp3"},   Kind{".mp4", "mp4"},      Kind{".m4a", "m4a"}, Kind{".wav", "wav"},
      Kind{".flac", "flac"}, Kind{".ogg", "ogg"},   Kind{".opus", "opus"},    Kind{".oga", "ogg"}, Kind{".aac", "aac"},
      Kind{".webm", "webm"}, Kind{".aiff", "aiff"}, Kind{".aif", "aiff"},     Kind{".wma", "wma"}, Kind{".amr", "amr"},
      Kind{".au", "basic"},  Kind{".3gp", "3gpp"},  Kind{".mov", "quicktime"}};
  if (address.empty() && media_type.empty()) return {};
  const std::string name = fold_case(file_in_address(address));
  const std::string type = fold_case(media_type);
  const auto* kind = std::ranges::find_if(kKinds, [&](const Kind& item) { return name.ends_with(item.first); });
  if (kind == kKinds.end() && (type.starts_with("audio/") || type.starts_with("video/")))
    kind = std::ranges::find_if(kKinds, [&](const Kind& item) { return type.find(item.second) != std::string::npos; });
  return kind == kKinds.end() ? "" : std::string(kind->first);
}

}  // namespace isogloss
