name: File log
driverClass: com.example.filelog.FileLogDriver

# true acknowledges a message only when it is on the disk.
sync: false
