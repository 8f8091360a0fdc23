package_is_url: "{{ package.source is match('https?://') }}"
package_is_archive: "{{ package.source is search('[.](tgz|tar[.][a-z0-9]+)$') }}"
package_is_file: "{{ package_local.stat.isreg | default(false) }}"
package_checksum: "{{ package.checksum | default('') }}"
# A folder for each version, so that a changed source is never unpacked over an older one.
package_folder: >-
  {{ '%s/packages/%s-%s' | format(lab_dir, package.name, (package_local.stat.checksum | default(package.source ~ package_checksum) | hash('sha1'))[:12])
     if package_is_url or package_is_file else package.source }}
package_file: "{{ package_folder }}.part/{{ package.source | basename if package_is_archive else package.name }}"
# Apache writes a sum in groups of eight over several lines; others list many files, a line for each.
package_sum_lines: >-
  {{ (package_sums.content | default(package_checksum) | regex_replace('(?<=[0-9A-F]{8})\s+(?=[0-9A-F]{8})', '') | trim).splitlines() }}
package_sum: >-
  {{ (package_sum_lines if package_sum_lines | length == 1 else package_sum_lines | select('contains', package.source | basename))
     | join(' ') | regex_findall('[0-9a-fA-F]{64,128}') | first | default('') | lower }}
