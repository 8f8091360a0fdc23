#cloud-config
package_update: true
packages: [ansible-core, openjdk-17-jre-headless, tmux]
