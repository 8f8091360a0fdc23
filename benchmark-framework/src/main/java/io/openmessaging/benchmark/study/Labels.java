package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.input.InputFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives different files different labels. */
final class Labels {
    private Labels() {}

    /** Where names clash, uses the file's name, then as many of its folders as it takes. */
    static Map<InputFile, String> tellApart(Map<InputFile, String> names) {
        Map<InputFile, String> labels = new LinkedHashMap<>(names);
        int deepest = names.keySet().stream()
                .mapToInt(file -> place(file).getNameCount())
                .max()
                .orElse(0);
        for (int folders = 0; folders < deepest; folders++) {
            for (InputFile file : clashing(labels)) {
                labels.put(file, withFolders(file, folders));
            }
        }
        // Only their extensions differ.
        clashing(labels).forEach(file -> labels.put(file, file.name()));
        return labels;
    }

    private static List<InputFile> clashing(Map<InputFile, String> labels) {
        return labels.entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue, Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .values()
                .stream()
                .filter(files -> files.stream().map(Labels::place).distinct().count() > 1)
                .flatMap(List::stream)
                .toList();
    }

    private static String withFolders(InputFile file, int folders) {
        Path path = place(file);
        int last = path.getNameCount() - 1;
        StringBuilder label = new StringBuilder();
        for (int i = Math.max(0, last - folders); i < last; i++) {
            label.append(path.getName(i)).append('/');
        }
        return label + file.stem();
    }

    private static Path place(InputFile file) {
        return file.path().toAbsolutePath().normalize();
    }
}
