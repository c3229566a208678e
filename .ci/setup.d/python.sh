# Python programs that judge our output: two for patches, and a validator of JSON Schemas.
if [ ! -x "$TOOLS/bin/check-jsonschema" ]; then
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check \
    ips-util==1.0 python-bps-continued==7 check-jsonschema==0.40.0
  ln -sf "$TOOLS"/python/bin/{ips_util,bps-apply,bps-diff,check-jsonschema} "$TOOLS/bin/"
fi
