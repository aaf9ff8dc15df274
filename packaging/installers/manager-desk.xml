<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-manager-desk-club">
    <comment>Manager Desk club file</comment>
    <icon name="manager-desk"/>
    <glob pattern="*.club"/>
    <magic priority="80"><match type="string" offset="68" value="MDsk"/></magic>
  </mime-type>
</mime-info>
