<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexjourney">
    <comment>HexJourney campaign</comment>
    <icon name="hexjourney"/>
    <glob pattern="*.hexjourney"/>
  </mime-type>
</mime-info>
