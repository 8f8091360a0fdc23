# Gives a service a folder of its own, folders_name, in each of folders_parents. A mark in it shows that it may be emptied.
- name: Claim the data folders
  ansible.builtin.script:
    cmd: claim {{ ([lab_user, folders_name] + folders_parents) | map('quote') | join(' ') }}
  register: folders_claim
  changed_when: folders_claim.stdout | trim | length > 0
