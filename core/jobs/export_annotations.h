#pragma once

#include "core/base/monitor.h"
#include "core/formats/annotations/annotation_format.h"
#include "core/project/project.h"

namespace isogloss {

struct AnnotationExport {
  /// For the whole corpus, a folder or else one CSV file.
  Path out;
  /// None for the whole corpus.
  std::optional<RecordingId> recording;
  /// The name of one of `annotation_formats`. If empty it goes by the extension, and a folder gets TextGrids.
  std::string format;
  std::string encoding;
  /// Their names. Empty for all.
  std::vector<std::string> tiers;
  /// Each becomes a tier whose one interval, the whole recording, holds its label.
  std::vector<std::string> fields;
};

struct ExportedAnnotations {
  std::vector<Path> files;
  std::size_t tiers = 0;
  std::size_t annotations = 0;
};

/// Warns of whatever the format cannot hold. In a folder, each recording with tiers gets a file of its name.
ExportedAnnotations export_annotations(const Project& project, const AnnotationExport& request, const Monitor& monitor);

std::string summarise(const ExportedAnnotations& exported);

}  // namespace isogloss
