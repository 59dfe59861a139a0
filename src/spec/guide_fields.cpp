#include "spec/fields.h"
#include "spec/values.h"

namespace cw::spec {

Codec<GuideText> guide_fields() {
  return Record<GuideText>("guide")
      .field("title", &GuideText::title, prose(), "The cluster's name as people write it.")
      .codec();
}

}  // namespace cw::spec
