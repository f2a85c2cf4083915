<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.isogloss.isogloss</id>
  <name>Isogloss</name>
  <summary>A workbench for dialect and accent research</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Load recordings, label them in a table, by ear or on a map, train a model, and click a cell of the confusion
      matrix to hear the speakers behind it. Annotate them with pitch and formants in view, and hand the tiers back to
      Praat or ELAN. No programming is needed.
    </p>
  </description>
  <launchable type="desktop-id">isogloss.desktop</launchable>
  <provides>
    <binary>isogloss</binary>
    <mediatype>application/x-isogloss-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
