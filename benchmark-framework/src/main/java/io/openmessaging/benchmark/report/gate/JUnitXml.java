package io.openmessaging.benchmark.report.gate;

import io.openmessaging.benchmark.analysis.RegressionGate.Answer;
import io.openmessaging.benchmark.report.wording.Text;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Cases in the format that CI systems show as tests. One that cannot be told is skipped, and an invalid one is an error. */
public final class JUnitXml {
    private static final Map<Answer, String> ELEMENTS =
            Map.of(Answer.WORSE, "failure", Answer.INVALID, "error", Answer.CANNOT_TELL, "skipped");

    private JUnitXml() {}

    public static byte[] of(List<GateCase> cases) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "Brokerlab");
            xml.writeAttribute("tests", String.valueOf(cases.size()));
            xml.writeAttribute("failures", count(cases, Answer.WORSE));
            xml.writeAttribute("errors", count(cases, Answer.INVALID));
            xml.writeAttribute("skipped", count(cases, Answer.CANNOT_TELL));
            for (GateCase each : cases) {
                xml.writeCharacters("\n  ");
                write(each, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return (text + "\n").getBytes(StandardCharsets.UTF_8);
    }

    private static void write(GateCase each, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(each.configuration()));
        xml.writeAttribute("name", legal(each.name()));
        xml.writeStartElement(ELEMENTS.getOrDefault(each.answer(), "system-out"));
        if (each.answer() != Answer.NO_WORSE) {
            xml.writeAttribute("message", legal(each.detail()));
        }
        xml.writeCharacters(legal(each.detail()));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String count(List<GateCase> cases, Answer answer) {
        return String.valueOf(
                cases.stream().filter(each -> each.answer() == answer).count());
    }

    /** XML has no way to write these, not even escaped. */
    private static String legal(String text) {
        return Text.plain(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ");
    }
}
