- name: Check the source
  ansible.builtin.assert:
    that: package_is_url or package_is_file
    fail_msg: The source of {{ package.name }}, {{ package.source }}, is not a URL, a file on this machine or a folder on the host.
    quiet: true

- name: Make a folder to unpack in
  ansible.builtin.file:
    path: "{{ package_folder }}.part"
    state: directory
    mode: "0755"

- name: Download
  when: package_is_url
  block:
    - name: Fetch the published checksum
      ansible.builtin.uri:
        url: "{{ package_checksum }}"
        return_content: true
      register: package_sums
      when: package_checksum is match('https?://')

    - name: Require a checksum
      ansible.builtin.assert:
        that: package_sum | length in [64, 128]
        fail_msg: "'{{ package_checksum }}' gives no checksum for {{ package.source }}. Give SHA-256 or SHA-512 in hex, or the URL of a file with it."
        quiet: true

    - name: Download and verify
      ansible.builtin.get_url:
        url: "{{ package.source }}"
        dest: "{{ package_file }}"
        checksum: sha{{ package_sum | length * 4 }}:{{ package_sum }}
        mode: "0755"
        timeout: 60

- name: Upload
  ansible.builtin.copy:
    src: "{{ package.source | expanduser }}"
    dest: "{{ package_file }}"
    mode: "0755"
  when: package_is_file

- name: Unpack
  when: package_is_archive
  block:
    - name: Extract the archive
      ansible.builtin.unarchive:
        src: "{{ package_file }}"
        dest: "{{ package_folder }}.part"
        remote_src: true
        extra_opts: [--strip-components=1, --no-same-owner]

    - name: Remove the archive
      ansible.builtin.file:
        path: "{{ package_file }}"
        state: absent

- name: Put it in place
  ansible.builtin.command:
    argv: [mv, -T, "{{ package_folder }}.part", "{{ package_folder }}"]
    creates: "{{ package_folder }}"
